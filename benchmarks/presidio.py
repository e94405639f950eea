"""Prints the milliseconds that Presidio takes over the sentences on standard input, once it is warm."""

import json
import sys
import time

import tldextract
from presidio_analyzer import AnalyzerEngine

# With no address to fetch, it uses the list of public suffixes that it ships with.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())

job = json.load(sys.stdin)
analyzer = AnalyzerEngine()
for text in job["texts"][:50]:
    analyzer.analyze(text=text, language="en", entities=job["entities"])
started = time.perf_counter()
for text in job["texts"]:
    analyzer.analyze(text=text, language="en", entities=job["entities"])
print((time.perf_counter() - started) * 1000)
