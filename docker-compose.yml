# Ringside on PostgreSQL. These come from your shell or from a .env file:
#   RINGSIDE_PUBLIC_URL  the address that friends open, used in invite links
#   RINGSIDE_PORT        the port to publish on this machine
#   POSTGRES_PASSWORD    letters and digits, as it goes into a URL. The database publishes no port.
#   RINGSIDE_DISCORD_CLIENT_ID, RINGSIDE_DISCORD_CLIENT_SECRET  optional: they turn on signing in with Discord
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${RINGSIDE_PORT:-8000}:8000"
    environment:
      DATABASE_URL: postgresql://ringside:${POSTGRES_PASSWORD:-ringside}@database:5432/ringside
      RINGSIDE_PUBLIC_URL:
      RINGSIDE_DISCORD_CLIENT_ID:
      RINGSIDE_DISCORD_CLIENT_SECRET:
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ringside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-ringside}
      POSTGRES_DB: ringside
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a short-lived server that listens on its socket only.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=ringside"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  database:
