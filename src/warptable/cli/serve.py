"""`warptable serve`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click

from warptable.cli.common import ADDRESS_FILE, DEFAULT_PORT, data_option, store_for_play
from warptable.kit.console import say

if TYPE_CHECKING:
    from warptable.web.addresses import Network


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on. 0 takes any free one.",
)
@data_option
@click.option("--lan", is_flag=True, help="Let phones and TVs on your network join.")
@click.option(
    "--public-url", metavar="URL", help="The address to put in the QR code. It may have a path."
)
@click.option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="The address or network of a proxy that is not on loopback. May be repeated.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(
    port: int,
    data: Path | None,
    lan: bool,
    public_url: str | None,
    trusted_proxy: tuple[str, ...],
    no_browser: bool,
) -> None:
    """Start the table."""
    from warptable.web import server
    from warptable.web.addresses import Network, read_proxy, read_public_url

    public_url = None if public_url is None else read_public_url(public_url)
    proxies = tuple(map(read_proxy, trusted_proxy))
    with server.listen(port, lan=lan) as listener, store_for_play(data) as store:
        network = Network(listener.getsockname()[1], lan, public_url, proxies)
        with suppress(OSError):
            store.path.with_name(ADDRESS_FILE).write_text(public_url or network.local_url)
        with suppress(KeyboardInterrupt):
            _announce(network, store.path.parent)
            if not no_browser:
                _open_browser(network.local_url)
            server.run(listener, store, network)
    with suppress(OSError):  # Its terminal may have been closed.
        say("Stopped. Every table is saved.")


def _announce(network: "Network", folder: Path) -> None:
    say(f"Warptable is ready at {network.local_url}")
    if address := network.for_phones():
        say(f"Phones and TVs can join at {address}")
        if not network.lan:
            say("That takes a proxy or tunnel on this computer. If there is none, add --lan.")
    elif network.lan:
        say("No home network was found. Connect to Wi-Fi, or choose an address in the lobby.")
    else:
        say("Only this computer can reach it. For phones, start it with --lan.")
    say(f"Tables are saved in {folder}. Press Ctrl-C to stop.")


def _open_browser(url: str) -> None:
    import os
    import sys
    import webbrowser
    from threading import Thread

    # With no desktop, Linux would start a text browser on top of the server's own terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
