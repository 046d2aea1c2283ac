from warptable.cli.main import main

if __name__ == "__main__":  # Worker processes import this module too.
    main(prog_name="warptable")
