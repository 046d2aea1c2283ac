from warptable.cli.packaged import start

start()
