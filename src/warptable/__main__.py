from warptable.cli.main import main

main(prog_name="warptable")
