from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from frostledger.backups.making import before_migrating


class FrostledgerConfig(AppConfig):
    name = "frostledger"

    def ready(self) -> None:
        from common import quotas  # these need the models to be loaded
        from frostledger._storage import bytes_stored
        from frostledger.accounts import sessions  # noqa: F401 - connects its receiver

        quotas.register_meter(bytes_stored)
        # The signal is sent once for each app that has models, so any one of those will do.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("accounts"))
