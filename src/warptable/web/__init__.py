"""The server: routes, live screens, the page shell, CSS and JavaScript."""
