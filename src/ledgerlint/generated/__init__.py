"""Generated files that several formats share: tables of files, and logs from git history."""
