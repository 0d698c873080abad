"""Links as callers hold them. Only this folder needs PyArrow and Narwhals."""
