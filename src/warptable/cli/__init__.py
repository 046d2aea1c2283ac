"""The `warptable` command, one module a subcommand."""
