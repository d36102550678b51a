"""From a path, a URL or an archive to bytes."""
