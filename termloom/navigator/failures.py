"""Turns an error into a message: a page, plain text for htmx to show, or JSON."""

import logging

from flask import Flask, jsonify, make_response, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from termloom import limits
from termloom.errors import ConflictError, LimitError, NotFoundError, TermloomError
from termloom.navigator.context import wants_fragment

STATUSES = {NotFoundError: 404, ConflictError: 409, LimitError: 413, TermloomError: 400}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def describe(error: Exception) -> tuple[str, int]:
    """The message for a user, and the HTTP status. An error that nobody foresaw is logged."""
    if isinstance(error, TermloomError):
        return str(error), next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    if isinstance(error, RequestEntityTooLarge):
        return describe(limits.FILE_SIZE.error("The request"))
    if isinstance(error, HTTPException):
        return error.description or error.name, error.code or 500
    logging.getLogger("termloom").error("Unexpected error", exc_info=error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}.", 500
    return "Something went wrong inside Termloom. The details are in the window that runs it.", 500


def _answer(error: Exception) -> Response:
    message, status = describe(error)
    if request.path.startswith("/api/") or request.is_json:
        response = jsonify(error=message)
    elif wants_fragment() or status in (401, 403):  # a refused visitor cannot load the style sheet
        response = make_response(message, {"Content-Type": "text/plain; charset=utf-8"})
    else:
        response = make_response(render_template("error.html", message=message, status=status))
    response.status_code = status
    if isinstance(error, HTTPException):
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
