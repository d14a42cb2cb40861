@"%~dp0..\runtime\python.exe" -m gamelab %*
