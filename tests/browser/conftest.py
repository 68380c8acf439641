import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.support import signed_in

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Playwright's own scripts are outside the policy, so it need not be bypassed for them or for axe-core.
_WATCH_THE_POLICY = """
addEventListener("securitypolicyviolation", (event) => reportViolation(
  `${event.documentURI} broke ${event.effectiveDirective} with ${event.blockedURI} in ${event.sourceFile}`
))
"""


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"Browser tests need one of {', '.join(_NAMES)} on the PATH.")
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield browser
        browser.close()


@contextmanager
def _phones(browser, live_server):
    contexts, faults = [], []

    def open_page(user=None, width=390, **options):
        options.setdefault("service_workers", "block")  # one hides requests from `page.route`
        context = browser.new_context(
            base_url=live_server.url, viewport={"width": width, "height": 844}, **options
        )
        contexts.append(context)
        context.expose_function("reportViolation", lambda words: faults.append(words))
        context.add_init_script(_WATCH_THE_POLICY)
        context.set_default_timeout(10_000)
        if user:
            session = signed_in(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(browser, live_server, site):
    """Opens a page, signed in if given a user. A script error, policy violation or 500 fails the test."""
    with _phones(browser, live_server) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def module_phone(browser, live_server):
    """As `phone`, for pages that stay open through a module."""
    with _phones(browser, live_server) as open_page:
        yield open_page
