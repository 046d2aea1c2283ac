"""`warptable serve`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import rich_click as click
from click.core import ParameterSource

from warptable.cli.browser import open_browser
from warptable.cli.common import (
    ADDRESS_FILE,
    DEFAULT_PORT,
    data_folder,
    data_option,
    store_for_play,
)
from warptable.kit.console import say

if TYPE_CHECKING:
    from warptable.web.addresses import Network

SECONDS_FOR_A_BROWSER = 5  # Some browsers' commands do not return until they are closed.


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
@click.option(
    "--passphrase",
    metavar="WORDS",
    envvar="WARPTABLE_PASSPHRASE",
    help="Ask for this before opening a table or the lab. Or set WARPTABLE_PASSPHRASE.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.pass_context
def serve(
    context: click.Context,
    port: int,
    data: Path | None,
    lan: bool,
    public_url: str | None,
    trusted_proxy: tuple[str, ...],
    passphrase: str | None,
    no_browser: bool,
) -> None:
    """Start the table, or open its page if it is running already."""
    from warptable.cli.starting import AlreadyRunning, claim_port
    from warptable.web import server
    from warptable.web.addresses import Network, read_proxy, read_public_url
    from warptable.web.instances import Instance, noted
    from warptable.web.passphrase import Passphrase

    public_url = None if public_url is None else read_public_url(public_url)
    folder = data_folder(data)
    lock = None if passphrase is None else Passphrase(passphrase, folder)
    network = Network(port, lan, public_url, tuple(map(read_proxy, trusted_proxy)))
    fingerprint = lock.fingerprint if lock else None
    source = context.get_parameter_source("port")
    listener = claim_port(
        network, folder, fingerprint, is_port_given=source is not ParameterSource.DEFAULT
    )
    if isinstance(listener, AlreadyRunning):
        if not no_browser:
            open_browser(listener.url).join(SECONDS_FOR_A_BROWSER)
        return
    instance = Instance(network.port, public_url, network.trusted_proxies, fingerprint)
    with listener, noted(instance, folder), store_for_play(data) as store:
        with suppress(OSError):
            store.path.with_name(ADDRESS_FILE).write_text(public_url or network.local_url)
        with suppress(KeyboardInterrupt):
            _announce(network, folder, has_passphrase=lock is not None)
            if not no_browser:
                open_browser(network.local_url)
            server.run(listener, store, network, lock, instance)
    with suppress(OSError):  # Its terminal may have been closed.
        say("Stopped. Every table is saved.")


def _announce(network: "Network", folder: Path, *, has_passphrase: bool) -> None:
    say(f"Warptable is ready at {network.local_url}")
    if address := network.for_phones():
        say(f"Phones and TVs can join at {address}")
        if not network.lan:
            say("That takes a proxy or tunnel on this computer. If there is none, add --lan.")
    elif network.lan:
        say("No home network was found. Connect to Wi-Fi, or choose an address in the lobby.")
    elif network.has_a_proxy:
        say("Only this computer can reach it. For a proxy elsewhere, add --lan.")
    else:
        say('Only this computer can reach it. Press "Let phones join" on its page, or add --lan.')
    if has_passphrase:
        say("Opening a table or the lab needs the passphrase. Guests need only a join code.")
    say(f"Tables are saved in {folder}. Press Ctrl-C to stop.")
