from tests.browser.conftest import browser
from tests.platforms.proxies import site

__all__ = ["browser", "site"]
