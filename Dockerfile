FROM python:3.11-slim

ENV MADIS_HOME=/var/lib/madis MADIS_CACHE=/var/cache/madis PIP_NO_CACHE_DIR=1

COPY . /source
RUN pip install --constraint /source/requirements/pins.txt /source && rm -r /source \
    && useradd --create-home madis && install -d -o madis "$MADIS_HOME" "$MADIS_CACHE"

USER madis
# The models are part of the image, so a container needs no internet.
RUN madis setup

EXPOSE 8000
ENTRYPOINT ["madis"]
CMD ["web", "--host", "0.0.0.0"]
