"""From a file to a Market: reading, column roles, screening, samples and workspaces."""
