# UNTESTED: this has never been run, for want of a Docker engine. See docs/deployment.md.
services:
  site:
    build: .
    command: frostledger serve --host 0.0.0.0 --workers 2
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://frostledger:${POSTGRES_PASSWORD:?Set it in .env}@database/frostledger
      FROSTLEDGER_URL: https://${DOMAIN:?Set it in .env}
      FROSTLEDGER_TRUSTED_PROXIES: 172.29.80.0/28
      FROSTLEDGER_SIGN_UP: ${FROSTLEDGER_SIGN_UP:-}
      FROSTLEDGER_EDITION: ${FROSTLEDGER_EDITION:-}
      FROSTLEDGER_TIME_ZONE: ${FROSTLEDGER_TIME_ZONE:-}
      FROSTLEDGER_EMAIL_URL: ${FROSTLEDGER_EMAIL_URL:-}
      FROSTLEDGER_EMAIL_FROM: ${FROSTLEDGER_EMAIL_FROM:-}
    volumes:
      - site:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: frostledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username frostledger
      interval: 5s
      retries: 20

  proxy:
    image: caddy:2
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

configs:
  caddyfile:
    content: |
      ${DOMAIN} {
        reverse_proxy site:8000
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/28 # fixed, so that the site can trust the proxy's address

volumes:
  certificates:
  database:
  site:
