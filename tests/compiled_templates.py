"""`warptable`, keeping its compiled templates in the folder that is named first.

Compiling them takes a new server longer than starting does, and the tests start a hundred.
"""

import sys

if __name__ == "__main__":
    from jinja2 import FileSystemBytecodeCache

    from warptable.cli.main import main
    from warptable.web.templating import environment

    environment().bytecode_cache = FileSystemBytecodeCache(sys.argv.pop(1))
    main(prog_name="warptable")
