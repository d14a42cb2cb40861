@"%~dp0..\runtime\python.exe" -m monkeystud %*
