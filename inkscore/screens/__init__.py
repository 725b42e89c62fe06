"""One module a screen: state to scene, action to state. Knows no pixel and no device."""
