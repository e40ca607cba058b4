"""Getting data in and keeping it: readers, the downloader, the schema and its migrations."""
