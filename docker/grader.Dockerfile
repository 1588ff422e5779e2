# The service's image with compilers, for `pgon grade`:
#   docker build -t pgon-grader -f docker/grader.Dockerfile docker
#   docker run --rm --network none -v "$PWD:/course/work" pgon-grader grade hw2 submissions/*
ARG BASE=pgon
FROM ${BASE}

ARG PACKAGES="g++ make python3"
USER root
# Submissions run as other users, who can enter neither /course nor pgon, which would draw the answer.
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends zip ${PACKAGES} \
    && rm -rf /var/lib/apt/lists/* \
    && dpkg-statoverride --update --add root root 700 /usr/bin/pgon \
    && install -d -m 700 /course
WORKDIR /course/work
HEALTHCHECK NONE
CMD ["grade", "--help"]
