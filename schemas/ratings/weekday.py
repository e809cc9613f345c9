"""Replaces each line's last field, seconds since 1970, by its ISO weekday in UTC."""
import sys
import time

NULL = "\\N"

for line in sys.stdin:
    kept, _, epoch = line.rstrip("\n").rpartition("\t")
    print(kept, NULL if epoch == NULL else time.gmtime(int(epoch)).tm_wday + 1, sep="\t")
