from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # These need the models to be loaded.
        from campaigns._frostgrave import Frostgrave
        from campaigns.kinds import register

        register(Frostgrave())
