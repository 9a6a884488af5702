"""Signing in and changing a password, with Django's own views."""

from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import reverse_lazy


class SignIn(views.LoginView):
    template_name = "console/sign_in.html"


class SignOut(views.LogoutView):
    next_page = "console:sign-in"


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "console/password.html"
    success_url = reverse_lazy("console:home")
    success_message = "Your password is changed. Your other browsers and apps must sign in again."
