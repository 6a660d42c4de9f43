"""The account that a new site starts with."""

import os
import secrets

from django.contrib.auth.models import User

from evaluation.errors import InputError

NAME = "admin"


def the_admin() -> User:
    """The oldest active member of staff. On a new site it is created, as yet without a password."""
    if admin := User.objects.filter(is_staff=True, is_active=True).order_by("pk").first():
        return admin
    if User.objects.filter(username=NAME).exists():
        raise InputError("No active account is staff. Make one with: mihaco createsuperuser")
    return User.objects.create_superuser(NAME)


def sign_in_advice() -> str:
    """Gives the admin a password at the first start: the only time that it can be shown."""
    admin = the_admin()
    reset = f"To set another: mihaco changepassword {admin.username}"
    if admin.has_usable_password():
        return f"Sign in as {admin.username} with the password from the first start. {reset}"
    chosen = os.environ.get("MIHACO_ADMIN_PASSWORD")
    password = chosen or secrets.token_urlsafe(12)
    admin.set_password(password)
    admin.save(update_fields=["password"])
    if chosen:
        return f"Sign in as {admin.username} with the password in MIHACO_ADMIN_PASSWORD. {reset}"
    return f"Sign in as {admin.username} with the password {password}\nIt is shown only this once. {reset}"
