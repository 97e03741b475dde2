# Each family is a file.
