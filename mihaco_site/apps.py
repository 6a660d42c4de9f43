from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "mihaco_site"

    def ready(self) -> None:
        from mihaco_site.celery_app import app

        # Celery's current app is per thread, and the web server's threads publish too.
        app.set_default()
