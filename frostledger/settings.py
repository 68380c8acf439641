"""The one settings module. docs/hosting.md lists the environment variables that it reads."""

import gc
import os
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from common.assets import MANUAL
from common.assets import TEMPLATES as TEMPLATE_DIR
from frostledger import environment
from frostledger.content_policy import DIRECTIVES

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's generic classes
# Nearly everything is freed by its count. By default the collector would walk it all several times in a
# start or in one large page.
gc.set_threshold(50_000, 20, 20)

DEMO = environment.flag("FROSTLEDGER_DEMO")
DEBUG = environment.flag("FROSTLEDGER_DEBUG")
DATA_DIR = environment.data_folder(demo=DEMO)
SECRET_KEY = environment.text("FROSTLEDGER_SECRET_KEY") or environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = [*environment.host_names("FROSTLEDGER_ALLOWED_HOSTS"), "localhost", "127.0.0.1", "[::1]"]
FONT_DIRS = environment.names("FROSTLEDGER_FONT_DIRS", os.pathsep)
SIGN_UP = environment.choice("FROSTLEDGER_SIGN_UP", "open", "invitation")
EDITION = int(environment.choice("FROSTLEDGER_EDITION", "1", "2"))
QUOTA_MB = environment.whole_number("FROSTLEDGER_QUOTA_MB", 200)
QUOTA_WARBANDS = environment.whole_number("FROSTLEDGER_QUOTA_WARBANDS", 1000)
QUOTA_CAMPAIGNS = environment.whole_number("FROSTLEDGER_QUOTA_CAMPAIGNS", 100)
UPLOAD_TIMEOUT = environment.whole_number("FROSTLEDGER_UPLOAD_TIMEOUT", 30)  # seconds
CHAT_HOSTS = environment.origins("FROSTLEDGER_CHAT_HOSTS")

SITE_URL = "" if DEMO else environment.site_url("FROSTLEDGER_URL")
TRUSTED_PROXIES = environment.networks("FROSTLEDGER_TRUSTED_PROXIES")
_site = urlsplit(SITE_URL)
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(_site.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    TRUSTED_PROXIES = TRUSTED_PROXIES or ["127.0.0.1", "::1"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # asked from behind the proxy
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask to force HTTPS on every name under the club's domain, which is not this site's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_mail = {} if DEMO else environment.mail_server("FROSTLEDGER_EMAIL_URL")
SENDS_MAIL = bool(_mail)
if SENDS_MAIL:
    if not SITE_URL:
        raise ImproperlyConfigured(
            "FROSTLEDGER_EMAIL_URL needs FROSTLEDGER_URL, for the links that it sends."
        )
    EMAIL_HOST, EMAIL_PORT = _mail["HOST"], _mail["PORT"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["HOST_USER"], _mail["HOST_PASSWORD"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail["USE_TLS"], _mail["USE_SSL"]
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.mail_sender("FROSTLEDGER_EMAIL_FROM") or f"frostledger@{_site.hostname}"

DATABASES = {"default": environment.database(DATA_DIR, "" if DEMO else environment.text("DATABASE_URL"))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "frostledger",
    "frostledger.accounts",
    "campaigns.kingdoms",
    "campaigns",
    "warbands",
    "spells",
    "common",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "bootstrap",
    "crispy_bootstrap5",
    "crispy_forms",
    "csp",
    "django_htmx",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "frostledger.content_policy.ContentPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "frostledger.accounts._temporary.TemporaryAccountMiddleware",
    "frostledger.accounts.sessions.RenewalMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frostledger.middleware.RefusalMiddleware",
    "frostledger.middleware.FairShareMiddleware",
    "frostledger.accounts._turns.AccountTurnsMiddleware",
    "axes.middleware.AxesMiddleware",
]

CONTENT_SECURITY_POLICY = {"DIRECTIVES": DIRECTIVES | {"frame-ancestors": ["'none'"]}}

ROOT_URLCONF = "frostledger.urls"
WSGI_APPLICATION = "frostledger.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["common.templatetags.ui", "warbands.templatetags.stat_lines"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frostledger.views.site_context",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "campaigns.access.CampaignBackend",
]
CLUB = "campaigns._club"
OPEN_MEETINGS = "campaigns.season.owed.open_meetings"
CLUBMATES = "campaigns.access.clubmates"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # a club may meet only monthly
if DEMO:  # cookies ignore ports, so the demo would otherwise sign its host out of the real site
    SESSION_COOKIE_NAME = "demo_sessionid"

# By name and address together: a club shares one address, and one player's typos must not lock out the rest.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "frostledger.accounts.lockout.attempted_username"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # the site has one language, and looking it up slows every link and number
TIME_ZONE = environment.time_zone("FROSTLEDGER_TIME_ZONE")

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [("manual/images", MANUAL / "images")]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "frostledger.staticfiles.Storage"},
}

# Django's default mails errors to administrators and prints nothing once debugging is off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "frostledger": {"handlers": ["console"], "level": "WARNING"},
        "axes": {"handlers": ["console"], "level": "WARNING"},
    },
}
