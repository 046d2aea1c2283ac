if __name__ == "__main__":  # Worker processes import this module too, and need no commands.
    from warptable.cli.main import main

    main(prog_name="warptable")
