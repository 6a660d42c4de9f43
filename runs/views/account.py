from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from runs.forms.account import TokenForm
from runs.models import ApiToken
from runs.views.guards import person


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, form, token = person(request), TokenForm(request.POST or None), None
    if form.is_valid():
        token, form = ApiToken.issue(user, form.cleaned_data["label"]), TokenForm()
    context = {"form": form, "new_token": token, "tokens": ApiToken.objects.filter(owner=user)}
    return render(request, "account/account.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, id: int) -> HttpResponse:
    get_object_or_404(ApiToken, pk=id, owner=person(request)).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")


class PasswordView(SuccessMessageMixin, PasswordChangeView):
    template_name = "account/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."
