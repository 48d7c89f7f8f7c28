"""The workbench in the browser. Each module in `views` holds one set of pages, named `blueprint`."""

from termloom.navigator.app import create_app

__all__ = ["create_app"]
