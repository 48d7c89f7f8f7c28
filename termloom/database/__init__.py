"""Storage, indexes and XPath."""
