import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "frostledger.settings")
site = get_wsgi_application()
# Only a trusted proxy's X-Forwarded headers count, and the visitor is the last address in them that is not
# a proxy's: whatever comes before that, the visitor could have written. WSGI cannot tell X_Forwarded_For
# from X-Forwarded-For, so the server must drop names with underscores, as `serve` does.
application = wrap_wsgi_with_proxy_headers(site, settings.TRUSTED_PROXIES)

# Start-up's objects live for good, so the collector need never walk them.
get_resolver().url_patterns  # noqa: B018 - imports the views now, so that they are among them
gc.freeze()
