"""The language of shots, which `conway movie` and film scripts share."""
