from vqviz.lbg.train import train
from vqviz.signals.images import read_image
from vqviz.signals.blocks import image_blocks
from vqviz.signals.audio import read_audio
from vqviz.signals.lpc import lpcc
