"""Build the bundles. Run it through `tools/bundle`, which installs what it needs."""
