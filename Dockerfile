# A worker image: Beam's own for Dataflow and other portable runners, with lawlogic installed.
# Its Python and Beam versions must be those of the machine that starts the job.
#
#   docker build --tag lawlogic-worker .
#   docker run --entrypoint dask lawlogic-worker worker tcp://SCHEDULER:8786 --nthreads 1
ARG PYTHON_VERSION=3.11
ARG BEAM_VERSION=2.78.0
FROM apache/beam_python${PYTHON_VERSION}_sdk:${BEAM_VERSION}
ARG BEAM_VERSION

COPY setup.py pyproject.toml MANIFEST.in README.md LICENSE /opt/lawlogic/
COPY lawlogic /opt/lawlogic/lawlogic
COPY schemas /opt/lawlogic/schemas
COPY transforms /opt/lawlogic/transforms
COPY pipeline /opt/lawlogic/pipeline
RUN pip install --no-cache-dir "apache-beam==${BEAM_VERSION}" "/opt/lawlogic[dask,gcp,s3]" \
    && lawlogic explain "町に協議会を置く。"

# The arrays are small, so a pool of BLAS threads in each worker would only spin.
ENV OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
