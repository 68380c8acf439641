// The trial page of common/fonts.py.
#import "theme.typ": lettering
#show: lettering
#sys.inputs.characters
