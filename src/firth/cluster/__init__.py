"""The same stages on a Dask cluster. A band of rows stays on the worker that made it."""
