# Two replicas behind nginx on port 8080, sharing one volume of suites:
#   PGON_TOKEN=$(openssl rand -hex 24) docker compose -f docker/compose.yaml up --build
name: pgon

services:
  pgon:
    image: pgon
    build: ..
    environment:
      PGON_TOKEN: ${PGON_TOKEN:?set PGON_TOKEN to the token that teachers will use}
      PGON_LOG_FORMAT: json
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 2g

  nginx:
    image: nginx:stable-alpine
    ports:
      - "${PGON_PUBLISH:-127.0.0.1:8080}:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    restart: unless-stopped
    depends_on:
      pgon:
        condition: service_healthy
        # nginx looks up the replicas' addresses when it starts.
        restart: true

volumes:
  data:
