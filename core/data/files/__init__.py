"""From the bytes of CSV, Excel and Parquet files to tables of cells, within the limits."""
