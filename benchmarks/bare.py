"""A Django view with no middleware, templates or database, behind the gateway that `serve` uses."""

import argparse
from ipaddress import IPv4Address
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

from frostledger._server import processes

urlpatterns = [path("healthz", lambda request: HttpResponse("ok"))]


def load() -> Any:
    settings.configure(
        ROOT_URLCONF="benchmarks.bare",
        ALLOWED_HOSTS=["127.0.0.1"],
        SECRET_KEY="bare",
        TRUSTED_PROXIES=[],
        UPLOAD_TIMEOUT=30,
    )
    site = get_wsgi_application()
    from frostledger._server.gateway import gateway_to  # whose imports need Django set up

    return gateway_to(site)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int, required=True)
    processes.serve(IPv4Address("127.0.0.1"), parser.parse_args().port, 1, loader="benchmarks.bare:load")
