"""What the workflow's rules and jobs need: settings, resources, logs and reruns."""
