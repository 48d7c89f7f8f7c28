"""One module for each set of pages. `create_app` registers the `blueprint` of each."""
