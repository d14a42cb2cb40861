"""A class's contest: from a folder of hand-ins to a page, marks and a report for each student."""
