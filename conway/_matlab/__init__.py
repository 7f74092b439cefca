"""What `conway.matlab` is made of: figures as MATLAB draws them, and its video writer."""
