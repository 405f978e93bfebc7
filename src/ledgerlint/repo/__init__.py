"""The edge: git, the disk, snapshots of both, the one writer and the cache."""
