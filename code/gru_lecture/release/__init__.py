"""`gru-lecture new` and `gru-lecture upgrade`. Start reading at upgrade.py.

An upgrade compares three versions of each file, and every module here names them alike:

    base      as the lecturer's old release shipped it
    user      as the lecturer has it now
    upstream  as the new release ships it
"""
