"""Puts the Flask application together."""

import importlib
import pkgutil

from flask import Blueprint, Flask
from htmx_flask import Htmx

from termloom import limits
from termloom.navigator import context, failures, filters, security, views
from termloom.navigator.jobs import Jobs
from termloom.workspace import Workspace


def create_app(workspace: Workspace, password: str | None = None) -> Flask:
    """Without a password, the application answers only to this computer's own names."""
    app = Flask("termloom.navigator")
    app.config.update(
        MAX_CONTENT_LENGTH=limits.FILE_SIZE.value * limits.MEGABYTE,
        MAX_FORM_MEMORY_SIZE=limits.FILE_SIZE.value * limits.MEGABYTE,
        PASSWORD=password,
    )
    workspace.waits = False  # pages go on with the last index while an upload runs
    app.extensions.update(workspace=workspace, jobs=Jobs())
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    Htmx(app)
    security.install(app, password)
    context.install(app)
    failures.install(app)
    filters.install(app)
    app.register_blueprint(Blueprint("htmx", "js_lib_htmx", "static/htmx", "/static/htmx"))
    for module in pkgutil.iter_modules(views.__path__):
        app.register_blueprint(importlib.import_module(f"{views.__name__}.{module.name}").blueprint)
    return app
