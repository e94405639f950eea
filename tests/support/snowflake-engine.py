"""Runs a statement from each line of standard input on fakesnow, which reads Snowflake's SQL but has no SQL API."""
import datetime
import json
import sys

import fakesnow
import snowflake.connector


def cell(value):
    return {"time": value.timestamp()} if isinstance(value, datetime.datetime) else value


with fakesnow.patch():
    connection = snowflake.connector.connect(database="LAKE", schema="SALES", paramstyle="qmark")
    for line in sys.stdin:
        statement, values = json.loads(line)
        try:
            cursor = connection.cursor().execute(statement, values or None)
            rows = [[cell(value) for value in row] for row in cursor.fetchall()]
            columns = [{"name": column.name, "isTime": column.type_code in (4, 6, 7, 8)} for column in cursor.description]
            print(json.dumps({"columns": columns, "rows": rows}, default=str), flush=True)
        except Exception as error:
            print(json.dumps({"error": str(error)}), flush=True)
