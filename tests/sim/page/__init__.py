"""A package, so that its tests can share browsers that close before any other test runs."""
