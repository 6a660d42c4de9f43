"""Staff manage people in Django's admin. There are two roles, so groups and permissions are left out."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

admin.site.site_header = admin.site.site_title = "MiHaCo"
admin.site.unregister([Group, User])


@admin.register(User)
class PeopleAdmin(UserAdmin):
    fieldsets = [(None, {"fields": ["username", "password", "email", "is_active", "is_staff"]})]
    list_display = ["username", "email", "is_active", "is_staff", "last_login"]
    list_filter = ["is_active", "is_staff"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # their runs stay on the boards, so people are made inactive instead
