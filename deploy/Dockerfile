# Untested: no container engine has built this file. docs/remote.md says how to run it.
# From the repository's root: docker build --file deploy/Dockerfile --tag warptable .
FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
COPY docs /source/docs
COPY deploy /source/deploy
RUN pip install --no-cache-dir /source \
    && useradd --create-home warptable \
    && install --directory --owner warptable /data

USER warptable
ENV WARPTABLE_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8064
STOPSIGNAL SIGINT

# A published port reaches the container from outside its loopback, which takes --lan.
ENTRYPOINT ["warptable", "serve", "--lan", "--no-browser"]
