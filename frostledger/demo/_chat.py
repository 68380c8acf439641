"""A made-up chat for the demo, which runs no sender."""

from campaigns.models import Campaign, EventKind, Webhook
from campaigns.rules._chat_messages import DISCORD


def connect_demo_chat(campaign: Campaign) -> None:
    """The guard would refuse its address, so it is made here and not by the service."""
    Webhook.objects.create(
        campaign_id=campaign.pk,
        address="https://chat.invalid/api/webhooks/0/demo",
        service=DISCORD.key,
        kinds=[kind for kind in EventKind.values if kind != EventKind.LEVEL],
    )
