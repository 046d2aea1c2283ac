"""The games. Each is a folder here and one line under the `warptable.games` entry point."""
