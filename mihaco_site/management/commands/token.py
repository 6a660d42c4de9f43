from typing import Any

from django.core.management import BaseCommand

from mihaco_site.first_admin import the_admin
from mihaco_site.preparation import prepared_database
from runs.models import ApiToken


class Command(BaseCommand):
    help = "Print a new API token for the admin, and nothing else."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with prepared_database():
            self.stdout.write(ApiToken.issue(the_admin(), "mihaco token"))
