"""The official sources of the record: a parser for each format, a downloader and a folder importer."""
